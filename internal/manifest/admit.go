package manifest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/config/crd"
	"qdd.dev/qdd/pkg/plan"
)

// schema is one kind's CRD, in the forms that the API server's steps take.
type schema struct {
	structure *structural.Structural
	values    validation.SchemaValidator
	rules     *cel.Validator
}

// schemas compiles each kind's CRD when it is first needed.
var schemas = func() map[string]func() (*schema, error) {
	all := map[string]func() (*schema, error){}
	for _, kind := range v1alpha1.Kinds() {
		all[kind] = sync.OnceValues(func() (*schema, error) { return compile(kind) })
	}
	return all
}()

func compile(kind string) (*schema, error) {
	data, err := crd.For(kind)
	if err != nil {
		return nil, err
	}
	var definition apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(data, &definition); err != nil {
		return nil, err
	}
	var props apiextensions.JSONSchemaProps
	err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(definition.Spec.Versions[0].Schema.OpenAPIV3Schema, &props, nil)
	if err != nil {
		return nil, err
	}
	var s schema
	if s.structure, err = structural.NewStructural(&props); err != nil {
		return nil, err
	}
	s.rules = cel.NewValidator(s.structure, true, celconfig.PerCallLimit)
	s.values, _, err = validation.NewSchemaValidator(&props)
	return &s, err
}

// admit does to an object what the API server does on a strict create, and
// decodes what it accepts into the resource.
func admit(object map[string]any, resource v1alpha1.Resource) error {
	s, err := schemas[object["kind"].(string)]()
	if err != nil {
		return fmt.Errorf("the built-in CRD is broken: %w", err)
	}
	delete(object, "status")
	_, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return plan.Invalid("metadata", err)
	}
	unknown = append(unknown, pruning.PruneWithOptions(object, s.structure, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	if len(unknown) > 0 {
		return plan.Invalidf(unknown[0], "unknown field%s", s.advise(unknown[0]))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structure)
	defaulting.Default(object, s.structure)

	problems := validation.ValidateCustomResource(nil, object, s.values)
	if len(problems) == 0 {
		problems, _ = s.rules.Validate(context.Background(), nil, s.structure, object, nil, celconfig.RuntimeCELCostBudget)
	}
	if len(problems) > 0 {
		return describe(slices.MinFunc(problems, func(a, b *field.Error) int { return strings.Compare(a.Field, b.Field) }))
	}
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	return plan.Invalid("", json.Unmarshal(data, resource))
}

// describe words one of the API server's findings without its repetitions.
func describe(problem *field.Error) error {
	message := strings.TrimPrefix(problem.Detail, problem.Field+" in body ")
	switch problem.Type {
	case field.ErrorTypeRequired:
		message = "is required"
	case field.ErrorTypeNotSupported:
		message = fmt.Sprintf("%.60q is not among the %s", fmt.Sprint(problem.BadValue), message)
	}
	return plan.Invalid(strings.TrimPrefix(problem.Field, "<nil>"), errors.New(message))
}

// advise names the field that an unknown one resembles, or else all that can
// stand in its place.
func (s *schema) advise(path string) string {
	steps := splitPath(path)
	parent := s.structure
	for _, step := range steps[:len(steps)-1] {
		if child, ok := parent.Properties[step]; ok {
			parent = &child
		} else if parent.Items != nil {
			parent = parent.Items
		}
	}
	known := slices.Sorted(maps.Keys(parent.Properties))
	if len(known) == 0 {
		return ""
	}
	typed := fmt.Sprintf("%.60s", strings.ToLower(steps[len(steps)-1]))
	distance := func(name string) int { return levenshtein.ComputeDistance(typed, strings.ToLower(name)) }
	if nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= 2 {
		return ": did you mean " + nearest + "?"
	}
	return ": the fields here are " + strings.Join(known, ", ")
}
