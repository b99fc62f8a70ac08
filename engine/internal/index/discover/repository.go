package discover

// SharedGitDir is the git folder that all the working trees of a repository share, given the top of one of them.
func SharedGitDir(top string) (string, bool) {
	c, found := checkoutAt(top)
	return c.commonDir, found
}
