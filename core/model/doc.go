// Package model says which rows to hold out, so that a model is judged on rows that are new to it.
package model
