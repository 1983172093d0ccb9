// Package model measures what a column adds to others. It fits gradient-boosted trees (Friedman 2001), judges them
// only on rows that were held out, and chooses columns one at a time. docs/using.md explains the method.
package model
