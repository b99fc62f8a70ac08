package ruby

// heredoc is the text that a <<NAME stands for, with a hole for each interpolation. The code in those is visited with the body.
func (w *walker) heredoc(beginning node) expr {
	if w.heredocs == nil {
		w.heredocs = heredocBodies(beginning)
	}
	var parts []expr
	for child := range w.heredocs[beginning.Start()].Children() {
		switch child.Kind() {
		case "heredoc_content", "escape_sequence":
			parts = append(parts, w.String(0, child.Text()))
		case "interpolation":
			parts = append(parts, 0)
		}
	}
	return w.Concat(0, parts...)
}

// heredocBodies finds those of a whole file, by where each is announced. They follow in the same order.
func heredocBodies(root node) map[int]node {
	for root.Parent().Exists() {
		root = root.Parent()
	}
	bodies := map[int]node{}
	var waiting []int
	for n := range root.Descendants() {
		if n.Kind() == "heredoc_beginning" {
			waiting = append(waiting, n.Start())
		} else if n.Kind() == "heredoc_body" && len(waiting) > 0 {
			bodies[waiting[0]], waiting = n, waiting[1:]
		}
	}
	return bodies
}
