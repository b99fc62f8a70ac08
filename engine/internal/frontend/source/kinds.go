package source

import (
	"path"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source/paged"
)

// MediaKind is "image", "audio" or "video" for an extension with its dot, in any letter case, and otherwise "".
func MediaKind(extension string) string {
	const longest = len(".jpeg")
	if len(extension) > longest {
		return ""
	}
	return mediaKinds()[strings.ToLower(extension)]
}

// MediaExtensions has each kind's extensions.
func MediaExtensions() map[string][]string {
	return map[string][]string{
		"image": strings.Fields(".png .jpg .jpeg .gif .webp .avif .heic .bmp .ico .tif .tiff .svg"),
		"audio": strings.Fields(".mp3 .wav .ogg .flac .m4a .aac .opus"),
		"video": strings.Fields(".mp4 .webm .mov .avi .mkv .m4v .ogv"),
	}
}

var mediaKinds = sync.OnceValue(func() map[string]string {
	kinds := map[string]string{}
	for kind, extensions := range MediaExtensions() {
		for _, extension := range extensions {
			kinds[extension] = kind
		}
	}
	return kinds
})

// IsMedia tells by its name whether a file is an image, a sound or a video. Indexing never reads one.
func IsMedia(file string) bool { return MediaKind(path.Ext(file)) != "" }

// IsDocument tells by its name whether a file is a PDF or a Word document.
func IsDocument(file string) bool { return paged.Is(file) }

// ToParse is FromBytes for a parser process, which also takes the text out of a document. The error says why it cannot.
func ToParse(path string, data []byte) (File, error) {
	if !IsDocument(path) {
		return FromBytes(path, data), nil
	}
	text, err := paged.Text(path, data)
	return FromBytes(path, []byte(text)), err
}
