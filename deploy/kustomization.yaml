# kubectl apply --kustomize deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [kubernetes/nodes.yaml, kubernetes/proxy.yaml]
configMapGenerator:
  - name: tabletop-proxy
    files: [cluster.Caddyfile]
images:
  - {name: tabletop-turbo, newName: registry.example.org/tabletop-turbo, newTag: latest}
