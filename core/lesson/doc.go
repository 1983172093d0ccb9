// Package lesson works out the steps that the teaching figures show, with the code that the reports use.
package lesson
