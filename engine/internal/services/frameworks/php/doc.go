// Package php has the rules for the libraries of PHP.
package php
