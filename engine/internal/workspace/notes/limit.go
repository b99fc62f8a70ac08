package notes

import (
	"errors"
	"strings"
)

// ErrWithheld is for the decision record of a repository of which only a part is served.
var ErrWithheld = errors.New("the decision record belongs to the whole repository, and this server was started with only a part of it")

// LimitTo makes a new book keep to the notes that were written in its own folder, while the top of its repository is not served.
func (b *Book) LimitTo(isServed func(dir string) bool) *Book {
	b.isServed = isServed
	return b
}

func (b *Book) isLimited() bool { return b.isServed != nil && !b.isServed(b.place().Top) }

// folderPrefix is what the folders of the memories in reach start with, once a slash is added to them.
func (b *Book) folderPrefix(owner Owner) string {
	if b.isLimited() {
		return owner.Folder + "/"
	}
	return ""
}

func (m Memory) isBelow(folderPrefix string) bool {
	return strings.HasPrefix(m.Folder+"/", folderPrefix)
}
