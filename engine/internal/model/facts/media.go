package facts

// MediaKey is what an image, a sound or a video of this file name provides.
func MediaKey(name string) string { return "media " + name }
