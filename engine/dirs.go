// Package engine indexes repositories and answers questions about them.
package engine

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"

// CacheDir is the folder that holds the indexes. Deleting it is a safe reset.
func CacheDir() (string, error) { return paths.Cache() }

// DataDir is the folder that holds what users wrote: notes, settings and install receipts.
func DataDir() (string, error) { return paths.Data() }
