// Package polyglot has the rules for libraries and protocols that span families of languages.
package polyglot
