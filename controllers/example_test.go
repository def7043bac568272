package controllers_test

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"qdd.dev/qdd/controllers"
)

// An operator for one namespace of the cluster in KUBECONFIG.
func ExampleSetup() {
	scheme, err := controllers.NewScheme()
	if err != nil {
		log.Fatal(err)
	}
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: scheme, Cache: controllers.CacheOptions([]string{"lab"})})
	if err != nil {
		log.Fatal(err)
	}
	ctx := ctrl.SetupSignalHandler()
	if err := controllers.Setup(ctx, manager); err != nil {
		log.Fatal(err)
	}
	if err := manager.Start(ctx); err != nil {
		log.Fatal(err)
	}
}
