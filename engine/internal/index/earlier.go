package index

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/store"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/joins"
)

// WithVersions returns the graph as the passes would have left it with other facts for some files, nil for one that did
// not exist. Nothing is stored. Of the other files, only those that send signals are resolved again.
func WithVersions(ctx context.Context, dir string, catalog *extract.Catalog, g *snapshot.Graph, versions map[string]*facts.File) (_ *snapshot.Graph, err error) {
	s, err := store.OpenToRead(filepath.Join(dir, store.FileName))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	repo := &versionedRepository{Catalog: catalog, graph: g, store: s, versions: versions, loaded: map[string]*facts.File{}, provided: map[uint32][]string{}}
	var units []*graph.Unit
	for _, path := range repo.affected() {
		unit := &graph.Unit{Path: path, Deleted: true}
		if f := repo.whole(path); f != nil {
			unit = resolveSafely(repo, f)
		}
		if units = append(units, unit); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	input := passInput(g.With(units...))
	for _, pass := range joins.All {
		units = append(units, pass.Unit(input))
	}
	return g.With(units...), repo.err
}

// versionedRepository shows the resolver the stored files, with other versions in place of some.
type versionedRepository struct {
	*extract.Catalog
	graph            *snapshot.Graph
	store            *store.Store
	versions, loaded map[string]*facts.File
	// provided has what the versions provide.
	provided map[uint32][]string
	err      error
}

// affected notes what the versions provide, and lists their files and those that may send other signals because of them.
func (r *versionedRepository) affected() []string {
	var keys []uint32
	paths := slices.Sorted(maps.Keys(r.versions))
	for _, path := range paths {
		version, current := r.versions[path], r.stored(path, facts.DecodeShared)
		var provides []uint32
		if version != nil {
			provides = version.Provides()
		}
		for _, key := range provides {
			r.provided[key] = append(r.provided[key], path)
		}
		keys = slices.Concat(keys, facts.ChangedKeys(current, version), missingFrom(provides, r.graph.Provides(path)), missingFrom(r.graph.Provides(path), provides))
		if (version == nil) != (current == nil) {
			keys = append(keys, facts.ExistsKey(path))
		}
	}
	slices.Sort(keys)
	return append(paths, slices.DeleteFunc(r.graph.Readers(slices.Compact(keys)), func(path string) bool {
		return r.hasVersion(path) || r.graph.SignalsOf(path) == nil
	})...)
}

func (r *versionedRepository) hasVersion(path string) bool {
	_, has := r.versions[path]
	return has
}

func (r *versionedRepository) stored(path string, decode func(string) (*facts.File, error)) (f *facts.File) {
	record, err := r.store.Facts(path)
	if err == nil && record.Content != "" {
		f, err = decode(record.Content)
	}
	r.err = errors.Join(r.err, err)
	return f
}

func (r *versionedRepository) whole(path string) *facts.File {
	if r.hasVersion(path) {
		return r.versions[path]
	}
	return r.stored(path, facts.Decode)
}

func (r *versionedRepository) Exists(path string) bool {
	_, exists := r.graph.FileState(path)
	return r.versions[path] != nil || exists && !r.hasVersion(path)
}

func (r *versionedRepository) Facts(path string) *facts.File {
	if r.hasVersion(path) {
		return r.versions[path]
	}
	if _, known := r.loaded[path]; !known {
		r.loaded[path] = r.stored(path, facts.DecodeShared)
	}
	return r.loaded[path]
}

func (r *versionedRepository) Providers(key uint32) []string {
	paths := append(slices.DeleteFunc(r.graph.Providers(key), r.hasVersion), r.provided[key]...)
	slices.Sort(paths)
	return paths
}
