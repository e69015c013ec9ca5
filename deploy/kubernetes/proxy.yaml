# Checked against Kubernetes's schemas, and never run on a cluster. See docs/cluster.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tabletop-proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app: tabletop-proxy}
  template:
    metadata:
      labels: {app: tabletop-proxy}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      containers:
        - name: caddy
          image: docker.io/library/caddy:2.11.4
          command: [caddy, run, --config, /etc/caddy/cluster.Caddyfile, --adapter, caddyfile]
          ports:
            - {name: http, containerPort: 8000}
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: TABLETOP_NODE_NAME
              value: tabletop-node.$(NAMESPACE).svc.cluster.local
            # An ingress calls from a private address, so its X-Forwarded-For is trusted.
            - {name: TABLETOP_INGRESS, value: private_ranges}
          resources:
            requests: {cpu: "2", memory: 256Mi}
          readinessProbe:
            tcpSocket: {port: http}
          livenessProbe:
            tcpSocket: {port: http}
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          volumeMounts:
            - {name: config, mountPath: /etc/caddy}
      volumes:
        - name: config
          configMap: {name: tabletop-proxy}
---
apiVersion: v1
kind: Service
metadata:
  name: tabletop-proxy
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # keeps each visitor's address, for the limits on it
  selector: {app: tabletop-proxy}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tabletop-proxy
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: tabletop-proxy}
