// Package golang has the rules for the libraries of Go.
package golang
