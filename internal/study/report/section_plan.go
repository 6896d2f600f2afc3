package report

import (
	"slices"

	"github.com/throng-crowd/throng/internal/study/report/ground"
	"github.com/throng-crowd/throng/internal/study/report/page"
)

// planSection draws each floor of each different plan, with the names that the other sections use.
func planSection(s *study) ([]page.Block, error) {
	const mostLabels = 300
	var plans []*ground.Plan
	users := map[*ground.Plan][]string{}
	for _, v := range s.variants {
		plan := v.runs[0].plan
		if like := slices.IndexFunc(plans, plan.Like); like >= 0 {
			plan = plans[like]
		}
		if users[plan] = append(users[plan], v.Label); len(users[plan]) == 1 {
			plans = append(plans, plan)
		}
	}
	var figures []page.Figure
	var legend page.Legend
	for _, plan := range plans {
		for floor := range plan.Floors {
			m := ground.Map{Plan: plan, Floor: floor}
			m.Layers, m.Labels = plan.Shapes(floor, true)
			m.Labels = m.Labels[:min(len(m.Labels), mostLabels)]
			title := plan.FloorName(floor)
			if len(plans) > 1 {
				title = join(list(users[plan]), plan.FloorName(floor))
			}
			figures, legend = append(figures, s.mapFigure("Plan", title, m, m.Keys())), legend.With(m.Keys())
		}
	}
	text := "The white ground can be walked on. North is up."
	for _, plan := range plans {
		if plan.Plan.Map != nil {
			text, legend = "North is up.", legend.With(plan.GroundKeys())
		}
	}
	return []page.Block{
		page.Text(text), legend, page.Gallery{Columns: min(2, s.mapColumns(len(figures))), Figures: figures}, s.groundNote(),
	}, nil
}
