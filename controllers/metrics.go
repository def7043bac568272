package controllers

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
)

// Labels hold no object's name, so the series are few and tell nothing of anyone's work.
var (
	jobsCreated = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "qdd_jobs_created_total", Help: "Jobs created, by the kind of their resource.",
	}, []string{"kind"})
	resourcesDesc = prometheus.NewDesc("qdd_resources", "Resources, by kind and by the reason of their conditions.", []string{"kind", "reason"}, nil)
)

// census counts the cached resources at each scrape.
type census struct{ client client.Client }

func (census) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- resourcesDesc }

func (c census) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	for _, kind := range v1alpha1.Kinds() {
		resources, err := listResources(ctx, c.client, kind)
		if err != nil {
			metrics <- prometheus.NewInvalidMetric(resourcesDesc, err)
		}
		counts := map[string]float64{}
		for _, resource := range resources {
			counts[cmp.Or(readyCondition(resource).Reason, "New")]++
		}
		for reason, count := range counts {
			metrics <- prometheus.MustNewConstMetric(resourcesDesc, prometheus.GaugeValue, count, kind, reason)
		}
	}
}
