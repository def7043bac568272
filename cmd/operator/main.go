// Command operator runs qdd's resources on a cluster. The chart sets its flags.
package main

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"qdd.dev/qdd/controllers"
	"qdd.dev/qdd/internal/version"
)

var (
	namespaces     = flag.String("namespaces", "", "the namespaces to watch, separated by commas (default all)")
	leaseNamespace = flag.String("lease-namespace", "", "the namespace in which replicas elect a leader (default no election)")
	healthAddress  = flag.String("health-address", "0", "where to serve /healthz and /readyz, or 0 for nowhere")
	metricsAddress = flag.String("metrics-address", "0", "where to serve /metrics over HTTPS to authorised clients, or 0 for nowhere")
	awaitDataset   = flag.String("await-dataset", "", "only wait for the CircuitDataset `NAMESPACE/NAME` to be ready, as helm test does")
)

func main() {
	flag.Parse()
	log := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil))
	ctrl.SetLogger(log)
	klog.SetLogger(log)
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		log.Error(err, "stopped")
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	scheme, err := controllers.NewScheme()
	if err != nil {
		return err
	}
	if *awaitDataset != "" {
		return await(ctx, config, scheme, *awaitDataset)
	}
	m, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:                  scheme,
		Cache:                   controllers.CacheOptions(strings.FieldsFunc(*namespaces, func(r rune) bool { return r == ',' })),
		HealthProbeBindAddress:  *healthAddress,
		LeaderElection:          *leaseNamespace != "",
		LeaderElectionNamespace: *leaseNamespace,
		LeaderElectionID:        "qdd-operator",
		// Safe because the process ends as soon as the manager does.
		LeaderElectionReleaseOnCancel: true,
		Metrics: metrics.Options{
			BindAddress: *metricsAddress, SecureServing: true, FilterProvider: filters.WithAuthenticationAndAuthorization,
		},
	})
	if err != nil {
		return err
	}
	err = errors.Join(controllers.Setup(ctx, m), m.AddHealthzCheck("ping", healthz.Ping), m.AddReadyzCheck("cache", isSynced(m)))
	if err != nil {
		return err
	}
	ctrl.Log.Info("starting", "version", version.Version)
	return m.Start(ctx)
}

// isSynced fails while the operator cannot list what it watches.
func isSynced(m ctrl.Manager) healthz.Checker {
	return func(request *http.Request) error {
		ctx, cancel := context.WithTimeout(request.Context(), time.Second)
		defer cancel()
		if !m.GetCache().WaitForCacheSync(ctx) {
			return errors.New("the cache is not filled yet")
		}
		return nil
	}
}
