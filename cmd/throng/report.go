package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng-crowd/throng/internal/files"
	"github.com/throng-crowd/throng/internal/study/report"
)

type reportCommand struct {
	Dirs []string `arg:"" name:"dir" help:"Folders that throng simulate wrote, or any folders in or above them."`
	Out  nameArg  `required:"" placeholder:"FILE" help:"The HTML file to write."`
}

func (reportCommand) Help() string {
	return `The runs may come from several machines. The plots and tables are also written as files, beside the report:
those of report.html in report-files/.

Examples:

	throng report results --out results/report.html
	throng report from-laptop from-server --out hall.html`
}

func (c *reportCommand) Validate() error {
	for _, dir := range c.Dirs {
		if err := nameArg(dir).Validate(); err != nil {
			return fmt.Errorf("<dir>: %w", err)
		}
	}
	return nil
}

func (c *reportCommand) Run(s *invocation) error {
	for i, dir := range c.Dirs {
		c.Dirs[i] = files.Find(dir).String()
	}
	written, text, err := s.report(c.Dirs, string(c.Out))
	if err != nil {
		return err
	}
	return s.print(written, text)
}

// report writes the report on some folders, and words what it wrote.
func (s *invocation) report(folders []string, out string) (*report.Written, string, error) {
	written, err := report.Write(s.ctx, folders, out, func(done, total int) { s.progress.Show("writing the report", done, total) })
	s.progress.Close()
	if err != nil {
		return nil, "", err
	}
	s.Warn(written.Warnings)
	wrote := fmt.Sprintf("wrote %s, and its plots and tables in %s\n", written.Page, written.Folder)
	return written, strings.Join(slices.Concat(written.Changes, []string{wrote}), "\n"), nil
}
