package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/config/crd"
)

// tiny holds a quick spec of each kind, with every optional part that has settings.
var tiny = []struct{ kind, name, spec string }{
	{v1alpha1.KindCircuitDataset, "d", "{hamiltonian: {tfim: {qubits: 2}}, size: 40, circuits: {depth: {min: 1, max: 2}, coupling: {shape: Line}}, vqe: {restarts: 0}}"},
	{v1alpha1.KindCircuitDataset, "w", "{hamiltonian: {heisenberg: {qubits: 2}}, size: 3, window: {max: 1, maxAttempts: 50}, vqe: {restarts: 0}}"},
	{v1alpha1.KindEnergyModel, "m", "{datasetRef: {name: d}, training: {layers: [4], epochs: 1}}"},
	{v1alpha1.KindHyperSearch, "h", "{datasetRef: {name: d}, training: {layers: [4], epochs: 1}, rounds: [{judge: Dreaming, loss: [L1]}], dreaming: {dreams: 1, steps: 2}}"},
	{v1alpha1.KindDreamRun, "p", "{modelRef: {name: m}, strategy: Paper, dreams: 1, steps: 2}"},
	{v1alpha1.KindDreamRun, "s", "{datasetRef: {name: d}, budget: {rounds: 1}, start: {}}"},
}

// extremes returns what to try in a setting: values that no one means, and the
// least that its schema allows.
func extremes(s apiextensionsv1.JSONSchemaProps) []any {
	values := []any{"NaN", "", []any{}, -1, 0, 1e300, -1e300, 1e-300, strings.Repeat("9", 1000)}
	if s.Minimum != nil {
		values = append(values, *s.Minimum)
	}
	if s.Type == "number" && s.Maximum != nil {
		values = append(values, *s.Maximum)
	}
	if s.Items != nil && s.Items.Schema.Type != "object" {
		for _, item := range extremes(*s.Items.Schema) {
			values = append(values, []any{item})
		}
	}
	return values
}

// eachExtreme sets each setting within a value to each of its extremes in turn.
func eachExtreme(schema apiextensionsv1.JSONSchemaProps, value any, path string, try func(what string)) {
	if items, ok := value.([]any); ok && len(items) > 0 {
		eachExtreme(*schema.Items.Schema, items[0], path+"[0]", try)
	}
	object, ok := value.(map[string]any)
	if !ok {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		usual, had := object[name]
		eachExtreme(schema.Properties[name], usual, path+"."+name, try)
		for _, extreme := range extremes(schema.Properties[name]) {
			object[name] = extreme
			try(fmt.Sprintf("%s.%s = %.40v", path, name, extreme))
		}
		if object[name] = usual; !had {
			delete(object, name)
		}
	}
}

func TestAnExtremeSettingGivesAResultOrAMessage(t *testing.T) {
	s := newShelf(t)
	for _, resource := range tiny {
		var definition apiextensionsv1.CustomResourceDefinition
		var spec map[string]any
		if yaml.Unmarshal(crd.For(resource.kind), &definition) != nil || yaml.Unmarshal([]byte(resource.spec), &spec) != nil {
			t.Fatal("cannot read ", resource)
		}
		run := func() (status int, printed string) {
			manifest, _ := json.Marshal(map[string]any{"apiVersion": "qdd.dev/v1alpha1", "kind": resource.kind, "metadata": map[string]any{"name": resource.name}, "spec": spec})
			var out strings.Builder
			return Main(t.Context(), []string{"run", "-f", "-", "--store", s.dir}, strings.NewReader(string(manifest)), &out, &out), out.String()
		}
		eachExtreme(definition.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"], spec, resource.kind, func(what string) {
			status, printed := run()
			_, message, _ := strings.Cut(printed, "qdd: ")
			named := strings.Contains(message, "spec") && len(message) < 600 && strings.Count(message, "\n") == 1
			if status == exitDone && (strings.Contains(printed, "NaN") || strings.Contains(printed, "Inf")) || status != exitDone && !named {
				t.Errorf("%s: status %d\n%.700s", what, status, printed)
			}
		})
		// The last run under this name is the one that later resources refer to.
		if status, printed := run(); status != exitDone {
			t.Fatalf("%s: status %d\n%s", resource.spec, status, printed)
		}
	}
}
