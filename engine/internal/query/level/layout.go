package level

import (
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Lengths are in units that the page draws at about a pixel each.
const (
	leastRadius, mostRadius = 6.0, 38.0
	// A node's room takes in its label, which is wider than it is tall. The picture is stretched by the same amount.
	margin, stretch = 26.0, 1.5
	rounds          = 240
	coolingRounds   = 200
)

type point struct{ x, y float64 }

// layOut sizes the nodes by their code, and places them so that none overlap, linked ones are near,
// and each is above what it depends on. It starts from hashes of the keys, so it needs no stored state.
func (l *Level) layOut() {
	l.size()
	depths := l.depths()
	extent := (mostRadius/2 + margin) * math.Sqrt(float64(len(l.Nodes)))
	points := make([]point, len(l.Nodes))
	for i, node := range l.Nodes {
		seed := node.Key
		if node.Group >= 0 {
			seed = l.Groups[node.Group]
		}
		points[i] = point{extent * (scatter(seed) + scatter(node.Key+"x")/2), extent * (depths[i] + scatter(node.Key+"y")/4)}
	}
	for round := range rounds {
		heat := max(0, 1-float64(round)/coolingRounds)
		l.attract(points, heat)
		l.gather(points, depths, extent, heat)
		l.separate(points, heat)
	}
	lengthen := lengthening(points)
	for i, p := range points {
		node := &l.Nodes[i]
		node.X, node.Y, node.Height = math.Round(p.x*stretch), math.Round(p.y*lengthen), math.Round(-depths[i]*extent*0.7)
	}
}

// lengthening spreads a low picture out until it has about the shape of a window.
func lengthening(points []point) float64 {
	const aspect, most = 1.4, 1.6
	var least, greatest point
	for _, p := range points {
		least, greatest = point{min(least.x, p.x), min(least.y, p.y)}, point{max(greatest.x, p.x), max(greatest.y, p.y)}
	}
	return min(most, max(1, (greatest.x-least.x)*stretch/aspect/max(1, greatest.y-least.y)))
}

// scatter is a number from -1 to 1 that depends only on the text.
func scatter(text string) float64 { return float64(xxhash.Sum64String(text)%2001)/1000 - 1 }

// size makes area follow lines of code. Whole numbers keep a small edit from moving anything.
func (l *Level) size() {
	most := 200
	for _, node := range l.Nodes {
		most = max(most, node.Lines)
	}
	for i, node := range l.Nodes {
		l.Nodes[i].Radius = math.Round(leastRadius + (mostRadius-leastRadius)*math.Sqrt(float64(node.Lines)/float64(most)))
	}
}

func (k Link) strength() float64 { return math.Floor(math.Log2(float64(k.count))) + 1 }

// depths runs from -1 for nodes that only use others to 1 for those that are only used. Unlike a topological
// order it allows for cycles: each link asks that its target be one step deeper, and the heavier links win.
func (l *Level) depths() []float64 {
	const damping = 0.5
	depths, sums, weights := make([]float64, len(l.Nodes)), make([]float64, len(l.Nodes)), make([]float64, len(l.Nodes))
	for range 50 {
		clear(sums)
		clear(weights)
		for _, link := range l.Links {
			weight := link.strength() * link.strength()
			sums[link.From] += weight * (depths[link.To] - 1)
			sums[link.To] += weight * (depths[link.From] + 1)
			weights[link.From] += weight
			weights[link.To] += weight
		}
		for i := range depths {
			depths[i] += damping * (sums[i]/max(1, weights[i]) - depths[i])
		}
	}
	sorted := slices.Sorted(slices.Values(depths))
	for i, depth := range depths {
		first, _ := slices.BinarySearch(sorted, depth-0.01)
		end, _ := slices.BinarySearch(sorted, depth+0.01)
		depths[i] = float64(first+end)/float64(len(depths)) - 1
	}
	return depths
}

func (l *Level) attract(points []point, heat float64) {
	degrees := make([]float64, len(points))
	for _, link := range l.Links {
		if link.Main {
			degrees[link.From]++
			degrees[link.To]++
		}
	}
	for _, link := range l.Links {
		if !link.Main {
			continue
		}
		pull := 0.06 * heat
		if l.Nodes[link.From].Group == l.Nodes[link.To].Group {
			pull *= 3
		}
		from, to := &points[link.From], &points[link.To]
		dx, dy := pull*(to.x-from.x), pull*(to.y-from.y)
		from.x, from.y = from.x+dx/degrees[link.From], from.y+dy/degrees[link.From]
		to.x, to.y = to.x-dx/degrees[link.To], to.y-dy/degrees[link.To]
	}
}

// gather draws each node towards the middle of its row, which keeps unlinked ones in the picture.
func (l *Level) gather(points []point, depths []float64, extent, heat float64) {
	for i := range points {
		pull := 0.035
		if l.Nodes[i].Group < 0 {
			pull *= 2
		}
		points[i].x -= pull * heat * points[i].x
		points[i].y += 0.09 * heat * (depths[i]*extent*0.85 - points[i].y)
	}
}

// separate pushes all nodes gently apart, and those that overlap firmly.
func (l *Level) separate(points []point, heat float64) {
	const repulsion = 110
	for i := range points {
		for j := range i {
			dx, dy := points[i].x-points[j].x, points[i].y-points[j].y
			if dx == 0 && dy == 0 {
				dx = 1
			}
			distance, room := math.Sqrt(dx*dx+dy*dy), l.Nodes[i].Radius+l.Nodes[j].Radius+2*margin
			push := (max(0, room-distance)/2 + heat*repulsion/max(distance, room)) / distance
			points[i].x, points[i].y = points[i].x+push*dx, points[i].y+push*dy
			points[j].x, points[j].y = points[j].x-push*dx, points[j].y-push*dy
		}
	}
}
