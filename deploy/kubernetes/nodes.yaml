# Checked against Kubernetes's schemas, and never run on a cluster. See docs/cluster.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tabletop-node
spec:
  replicas: 3
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app: tabletop-node}
  template:
    metadata:
      labels: {app: tabletop-node}
    spec:
      shareProcessNamespace: true  # so that the job processes of a dead worker are reaped
      enableServiceLinks: false # or a Service named tabletop would set TABLETOP_PORT
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext: {runAsNonRoot: true, runAsUser: 10001}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: tabletop-node}
      containers:
        - name: node
          image: tabletop-turbo # the kustomization says where you have pushed it
          ports:
            - {name: http, containerPort: 8000}
          # TABLETOP_REDIS_URL, TABLETOP_DATABASE_URL, and TABLETOP_METRICS_TOKEN for Prometheus
          envFrom:
            - secretRef: {name: tabletop}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: TABLETOP_NODE_URL, value: "http://$(POD_IP):8000"}
            - {name: TABLETOP_TRUSTED_PROXIES, value: "*"}
            - {name: TABLETOP_LOG_FORMAT, value: json}
          # There is no limit on CPU, because throttling would stall the tick.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 3Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          # Not /readyz, which a full node fails: a full cluster would then answer no requests.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
          # The proxy gets time to stop asking this node. At SIGTERM it then hands its rooms over.
          lifecycle:
            preStop:
              exec: {command: [sleep, "8"]}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: tabletop-node
spec:
  clusterIP: None # so that the name gives each node's own address
  selector: {app: tabletop-node}
  ports:
    - {name: http, port: 8000}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tabletop-node
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: tabletop-node}
---
# Nodes trust X-Forwarded-For from any caller, so visitors must not be able to reach them directly.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: tabletop-node
spec:
  podSelector:
    matchLabels: {app: tabletop-node}
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app, operator: In, values: [tabletop-proxy, tabletop-node]}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
