package podstore

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// connection is the standard streams of a server in the pod. The container's
// own process only idles, since whatever it printed would go to the node's log.
type connection struct {
	io.Reader
	io.Writer
	kubectl kubectl
	pod     string
	stop    context.CancelFunc
}

func (c *connection) start(container corev1.Container) (err error) {
	ctx, stop := context.WithCancel(context.Background())
	args := slices.Concat([]string{"exec", "--stdin", c.pod, "--container", container.Name, "--"}, container.Command, container.Args)
	cmd := c.kubectl.command(ctx, args...)
	var complaint strings.Builder
	answers, server := io.Pipe()
	cmd.Stdout, cmd.Stderr = server, &complaint
	c.Reader, c.stop = answers, func() { stop(); answers.Close() }
	if c.Writer, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		// Whatever is waiting for an answer learns why none will come.
		ended := fmt.Sprint(cmd.Wait())
		server.CloseWithError(fmt.Errorf("the connection to pod %s ended (%s)", c.pod, cmp.Or(lastLine(complaint.String()), ended)))
	}()
	return nil
}

// Close also runs after an interruption, so it takes no context.
func (c *connection) Close() error {
	c.stop()
	return c.deletePod()
}

func (c *connection) deletePod() error {
	return c.kubectl.call(context.Background(), nil, nil, "delete", "pod", c.pod, "--wait=false", "--ignore-not-found")
}
