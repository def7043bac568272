# A release: every file in dist/release, stamped with one version.

VERSION ?= $(or $(patsubst v%,%,$(shell git describe --tags --match 'v*' 2>/dev/null)),0.0.0-dev)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64

RELEASE = dist/release
STAGE = dist/stage
RELEASE_BUILD = GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) \
	go build -trimpath -ldflags '-s -w -X qdd.dev/qdd/internal/version.Version=$(VERSION)'
IMAGE_PLATFORMS = $(filter linux-%,$(PLATFORMS))

.PHONY: dist dist-start

dist: $(PLATFORMS:%=dist-archive-%) $(IMAGE_PLATFORMS:%=dist-programs-%) ## Build a release into dist/release (needs helm)
	go run ./internal/image -tag $(IMAGE_REPOSITORY):$(VERSION) -o $(RELEASE)/qdd-$(VERSION)-image.tar $(IMAGE_PLATFORMS:%=$(STAGE)/%)
	cp -R charts/qdd $(STAGE)/chart
	sed 's|repository: localhost/qdd$$|repository: $(IMAGE_REPOSITORY)|' charts/qdd/values.yaml > $(STAGE)/chart/values.yaml
	helm package $(STAGE)/chart --version $(VERSION) --app-version $(VERSION) --destination $(RELEASE)
	helm template qdd $(RELEASE)/qdd-$(VERSION).tgz --namespace qdd --skip-tests --set crds.install=false > $(RELEASE)/qdd-$(VERSION)-install.yaml
	cat config/crd/*.yaml > $(RELEASE)/qdd-$(VERSION)-crds.yaml
	cd $(RELEASE) && shasum -a 256 qdd-* > SHA256SUMS

dist-start:
	rm -rf $(RELEASE) $(STAGE)
	mkdir -p $(RELEASE)

dist-archive-%: dist-start
	$(RELEASE_BUILD) -o $(STAGE)/qdd-$(VERSION)-$*/ ./cmd/qdd
	cp -R LICENSE README.md CHANGELOG.md docs examples $(STAGE)/qdd-$(VERSION)-$*/
	tar -C $(STAGE) -czf $(RELEASE)/qdd-$(VERSION)-$*.tar.gz qdd-$(VERSION)-$*

dist-programs-%: dist-start
	$(RELEASE_BUILD) -o $(STAGE)/$*/ ./cmd/operator ./cmd/worker
