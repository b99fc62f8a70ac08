// Package javascript has the rules for the libraries of JavaScript and TypeScript.
package javascript
