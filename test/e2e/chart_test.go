//go:build e2e

package e2e

import (
	"bufio"
	"crypto/tls"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
)

// TestPlainInstall uses the release with no values, whose store is a volume.
func TestPlainInstall(t *testing.T) {
	t.Parallel()
	s := &site{TB: t, namespace: session}
	t.Cleanup(s.explainFailure)
	s.helm("test", "qdd", "--timeout", patience.String())

	const hamiltonian = "-1.0 [Z0 Z1] +\n-1.0 [Z1 Z2] +\n-0.5 [X0] +\n-0.5 [X2]\n"
	digest := strings.TrimSpace(s.run(hamiltonian, qdd, "push", "-", "--store", "k8s://"+session))
	s.run(hamiltonian, qdd, "push", "-", "--store", laptopStore())
	id := dataset("pushed")
	manifests := manifest(id, "hamiltonian: {digest: '"+digest+"', qubits: 3}, size: 200")
	s.apply(manifests)
	s.awaitReady(id)
	before := s.get(id).GetResourceVersion()

	s.helm("uninstall", "qdd")
	s.eventually("the operator is gone", func() bool { return len(s.pods("operator")) == 0 })
	s.check(installPlain())
	s.awaitLeader("")

	pulled := t.TempDir()
	s.run("", qdd, "pull", "k8s://"+session, "--store", pulled)
	s.matchLaptop(manifests, pulled)
	if after := s.get(id).GetResourceVersion(); after != before {
		t.Errorf("a new operator wrote to a finished resource: version %s became %s", before, after)
	}
}

// TestClusterWide runs alone, since its operator would take up the others' resources.
func TestClusterWide(t *testing.T) {
	s := newSite(t, "clusterWide=true")
	other := s.neighbour()
	other.apply(manifest(tiny, tinySpec))
	other.expectCause(tiny, v1alpha1.ReasonNamespaceNotSetUp, "add "+other.namespace)
	s.upgrade("namespaces={" + other.namespace + "}")
	other.expectRecovery()
}

// awaitLeader returns the running pod that holds the lease, once that is not former.
func (s *site) awaitLeader(former string) (leader string) {
	s.Helper()
	s.eventually("an operator leads", func() bool {
		var lease coordinationv1.Lease
		s.check(client.IgnoreNotFound(cluster.Get(s.Context(), client.ObjectKey{Namespace: s.namespace, Name: "qdd-operator"}, &lease)))
		for _, pod := range s.running("operator") {
			if holder := lease.Spec.HolderIdentity; holder != nil && strings.HasPrefix(*holder, pod.Name+"_") && pod.Name != former {
				leader = pod.Name
			}
		}
		return leader != ""
	})
	return leader
}

func TestMetricsAndRights(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.apply(manifest(dataset("private-name"), tinySpec))
	s.awaitReady(dataset("private-name"))

	s.kubectl("create", "serviceaccount", "prometheus")
	s.kubectl("create", "clusterrolebinding", s.namespace, "--clusterrole=qdd:"+s.namespace+":metrics-reader", "--serviceaccount="+s.namespace+":prometheus")
	defer s.kubectl("delete", "clusterrolebinding", s.namespace)
	for account, want := range map[string]int{"": http.StatusUnauthorized, "qdd-worker": http.StatusForbidden, "prometheus": http.StatusOK} {
		got, body := s.scrape(account)
		if got != want {
			t.Errorf("the account %q gets the status %d, want %d", account, got, want)
		}
		if want == http.StatusOK && (!strings.Contains(body, `qdd_resources{kind="CircuitDataset",reason="Finished"} 1`) || strings.Contains(body, "private-name")) {
			t.Errorf("the metrics must count the dataset and not name it:\n%s", body)
		}
	}

	for request, want := range map[string]string{"create jobs": "yes", "get secrets": "no", "create pods": "no", "update podtemplates": "no", "list pods --all-namespaces": "no"} {
		got, _ := command("", "kubectl", strings.Fields("auth can-i "+request+" -n "+s.namespace+" --as system:serviceaccount:"+s.namespace+":qdd-operator")...)
		if strings.TrimSpace(got) != want {
			t.Errorf("may the operator %s? got %q, want %s", request, got, want)
		}
	}
}

// scrape asks for the metrics as a service account, or as nobody. It forwards a
// port for each try, because kubectl ends at the first connection that is reset.
func (s *site) scrape(account string) (status int, body string) {
	header := http.Header{}
	if account != "" {
		header.Set("Authorization", "Bearer "+strings.TrimSpace(s.kubectl("create", "token", account)))
	}
	s.eventually("the metrics server answers", func() bool {
		request, err := http.NewRequestWithContext(s.Context(), http.MethodGet, "https://"+s.forward("service/qdd-metrics", ":8443")+"/metrics", nil)
		s.check(err)
		request.Header = header
		// The operator signs its own certificate.
		response, err := (&http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}).RoundTrip(request)
		if err != nil {
			s.Log(err)
			return false
		}
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		status, body = response.StatusCode, string(text)
		return err == nil && status < http.StatusInternalServerError
	})
	return status, body
}

// forward returns a local address for a port in the site.
func (s *site) forward(target, port string) string {
	cmd := exec.CommandContext(s.Context(), "kubectl", "-n", s.namespace, "port-forward", "--address=127.0.0.1", target, port)
	out, err := cmd.StdoutPipe()
	s.check(err)
	s.check(cmd.Start())
	s.Cleanup(func() { _ = cmd.Wait() }) // The test's end has killed it.
	line, err := bufio.NewReader(out).ReadString('\n')
	s.check(err)
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line)
}
