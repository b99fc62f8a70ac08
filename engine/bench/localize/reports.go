package localize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// report is a row of a reports file: a text, the commit at which it was written, and the lines there that its fix changed.
type report struct {
	ID     string           `json:"id"`
	Repo   string           `json:"repo"`
	Commit string           `json:"commit"`
	Text   string           `json:"text"`
	Lines  map[string][]int `json:"lines"`

	// set is the name of the reports file, and time that of the commit.
	set  string
	time int
}

func readReports(files []string) (reports []report, err error) {
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			r := report{set: strings.TrimSuffix(filepath.Base(file), ".jsonl")}
			if err := json.Unmarshal([]byte(line), &r); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			reports = append(reports, r)
		}
	}
	return reports, nil
}

func git(dir string, args ...string) (string, error) {
	out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).Output()
	if err != nil {
		return "", fmt.Errorf("git %s in %s: %w", args[0], dir, err)
	}
	return strings.TrimSpace(string(out)), nil
}

// batch is the reports that are asked of one tree: that of the earliest of them, which holds none of their fixes.
type batch struct {
	clone   string
	reports []report
}

// batches leaves out the reports whose commits no clone has.
func batches(reports []report, clones string, days int) (all []*batch) {
	var dated []report
	for _, r := range reports {
		seconds, err := git(filepath.Join(clones, path.Base(r.Repo)), "log", "-1", "--format=%ct", r.Commit)
		if err != nil {
			slog.Warn("skipped", "report", r.ID, "cause", err)
			continue
		}
		r.time, _ = strconv.Atoi(seconds)
		dated = append(dated, r)
	}
	slices.SortFunc(dated, func(a, b report) int {
		return cmp.Or(cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.time, b.time), cmp.Compare(a.Commit, b.Commit))
	})
	const secondsPerDay = 24 * 60 * 60
	var last *batch
	for _, r := range dated {
		if last == nil || last.reports[0].Repo != r.Repo || r.time-last.reports[0].time > days*secondsPerDay {
			last = &batch{clone: filepath.Join(clones, path.Base(r.Repo))}
			all = append(all, last)
		}
		last.reports = append(last.reports, r)
	}
	return all
}

// checkOut makes the batch's tree below a folder, unless it is there from an earlier run.
func (b *batch) checkOut(trees string) (string, error) {
	commit := b.reports[0].Commit
	tree, err := filepath.Abs(filepath.Join(trees, filepath.Base(b.clone)+"-"+commit[:12]))
	if _, missing := os.Stat(tree); err != nil || missing == nil {
		return tree, err
	}
	if _, err := git(".", "clone", "--quiet", "--shared", "--no-checkout", b.clone, tree); err != nil {
		return "", err
	}
	if _, err := git(tree, "checkout", "--force", "--detach", commit); err != nil {
		slog.Warn("the clone lacks some files", "tree", tree)
	}
	_, err = git(tree, "update-ref", "--no-deref", "HEAD", commit)
	return tree, err
}

// hunk says that some lines of a file's earlier version became some lines of its later one.
type hunk struct{ oldStart, oldCount, newStart, newCount int }

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

func hunksBetween(clone, from, to, file string) (hunks []hunk, err error) {
	diff, err := git(clone, "diff", "--unified=0", from, to, "--", file)
	for _, match := range hunkHeader.FindAllStringSubmatch(diff, -1) {
		number := func(i int) int {
			n, _ := strconv.Atoi(cmp.Or(match[i], "1"))
			return n
		}
		hunks = append(hunks, hunk{number(1), number(2), number(3), number(4)})
	}
	return hunks, err
}

// earlierLine is where a line of the later version was, or the place at which it was added.
func earlierLine(hunks []hunk, line int) int {
	shift := 0
	for _, h := range hunks {
		if line < h.newStart || (h.newCount == 0 && line == h.newStart) {
			break
		}
		if line < h.newStart+h.newCount {
			return h.oldStart + min(line-h.newStart, max(0, h.oldCount-1))
		}
		shift += h.oldCount - h.newCount
	}
	return line + shift
}
