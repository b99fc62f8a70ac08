// Package ruby has the rules for the libraries of Ruby.
package ruby
