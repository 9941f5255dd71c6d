package reading

// NormaliseWeights makes one vertex's weights sum to 1, with negative ones as 0, and tells whether any
// was positive. If none was, the first becomes 1, so that the vertex does not collapse to the origin.
func NormaliseWeights(weights []float32) bool {
	sum := 0.0
	for i, w := range weights {
		weights[i] = max(w, 0)
		sum += float64(weights[i])
	}
	if sum == 0 {
		weights[0] = 1
		return false
	}
	for i, w := range weights {
		weights[i] = float32(float64(w) / sum)
	}
	return true
}

// AppendStrip appends the triangles of a strip to a triangle list, without the empty ones that join strips.
func AppendStrip(list, strip []uint32) []uint32 {
	for i := range len(strip) - 2 {
		list = appendTriangle(list, strip[i], strip[i+1+i%2], strip[i+2-i%2])
	}
	return list
}

// AppendFan appends the triangles of a fan, or of a convex polygon, to a triangle list. It leaves out
// those that repeat a vertex.
func AppendFan(list, fan []uint32) []uint32 {
	for i := range len(fan) - 2 {
		list = appendTriangle(list, fan[i+1], fan[i+2], fan[0])
	}
	return list
}

func appendTriangle(list []uint32, a, b, c uint32) []uint32 {
	if a == b || b == c || c == a {
		return list
	}
	return append(list, a, b, c)
}
