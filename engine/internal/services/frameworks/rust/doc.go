// Package rust has the rules for the libraries of Rust.
package rust
