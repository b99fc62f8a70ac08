// Package python has the rules for the libraries of Python.
package python
