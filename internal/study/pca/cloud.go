package pca

import "math"

// Cloud is any number of points, in constant memory. The zero Cloud is empty.
type Cloud struct {
	n, x, y    float64 // the count and the mean
	xx, xy, yy float64 // sums of products about the mean
}

// Add takes in a point, by Welford's method.
func (c *Cloud) Add(x, y float64) {
	c.n++
	dx, dy := x-c.x, y-c.y
	c.x, c.y = c.x+dx/c.n, c.y+dy/c.n
	c.xx, c.xy, c.yy = c.xx+dx*(x-c.x), c.xy+dx*(y-c.y), c.yy+dy*(y-c.y)
}

// Ellipse returns the closed outline that holds 95% of a normal distribution with the cloud's mean and covariance.
// Fewer than three points have none.
func (c *Cloud) Ellipse() (outline [][2]float64) {
	const sides = 96
	if c.n < 3 {
		return nil
	}
	scale := -2 * math.Log(1-0.95) / (c.n - 1) // the quantile of chi-squared with two degrees of freedom
	middle, half := (c.xx+c.yy)/2, math.Hypot((c.xx-c.yy)/2, c.xy)
	major, minor := math.Sqrt(scale*(middle+half)), math.Sqrt(scale*max(0, middle-half))
	sin, cos := math.Sincos(math.Atan2(2*c.xy, c.xx-c.yy) / 2)
	for i := range sides + 1 {
		v, u := math.Sincos(2 * math.Pi * float64(i%sides) / sides)
		outline = append(outline, [2]float64{c.x + major*u*cos - minor*v*sin, c.y + major*u*sin + minor*v*cos})
	}
	return outline
}

// Mean returns the cloud's middle.
func (c *Cloud) Mean() [2]float64 { return [2]float64{c.x, c.y} }
