package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"
)

var questionsAsked atomic.Int64

func newQuestion(dir string) string {
	return filepath.Join(dir, strconv.Itoa(os.Getpid())+"-"+strconv.FormatInt(questionsAsked.Add(1), 10))
}

func put(question string) bool {
	f, err := os.OpenFile(question, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	return err == nil && f.Close() == nil
}

// Ask waits until this watcher has handled every change made so far. False means that the caller must look for itself.
func (w *Watcher) Ask(ctx context.Context) bool {
	question, answer := newQuestion(w.QuestionDir), make(chan bool, 1)
	w.mu.Lock()
	w.answers[question] = answer
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.answers, question)
	}()
	if !put(question) {
		return false
	}
	defer os.Remove(question)
	select {
	case handled := <-answer:
		return handled
	case <-ctx.Done():
	case <-w.stopped:
	}
	return false
}

// AskOther is Ask for a watcher in another process.
func AskOther(ctx context.Context, questionDir string) bool {
	const firstPause, longestPause = 50 * time.Microsecond, 5 * time.Millisecond
	// Holding the folder open keeps its identity from being given to a new one.
	dir, err := os.Open(questionDir)
	if err != nil {
		return false
	}
	defer dir.Close()
	question := newQuestion(questionDir)
	if !put(question) {
		return false
	}
	for pause := firstPause; ctx.Err() == nil; pause = min(2*pause, longestPause) {
		time.Sleep(pause)
		if _, err := os.Lstat(question); errors.Is(err, fs.ErrNotExist) {
			return stillThere(dir)
		}
	}
	_ = os.Remove(question)
	return false
}

// stillThere tells an answered question from one that went with its folder when the watcher ended.
func stillThere(dir *os.File) bool {
	opened, errOpened := dir.Stat()
	current, errCurrent := os.Stat(dir.Name())
	return errOpened == nil && errCurrent == nil && os.SameFile(opened, current)
}

// closeQuestions moves the folder away before emptying it, so that no waiting question seems answered.
func closeQuestions(dir string) error {
	closed := dir + ".closed"
	if err := os.RemoveAll(closed); err != nil {
		return err
	}
	if err := os.Rename(dir, closed); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(closed)
}
