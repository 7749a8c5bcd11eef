apiVersion: apps/v1
kind: Deployment
metadata:
  name: rakip
  labels: { app.kubernetes.io/name: rakip }
spec:
  # No `replicas`: the autoscaler owns the count.
  selector:
    matchLabels: { app.kubernetes.io/name: rakip }
  # Clients look the name up at most every 30 s, and the cluster's DNS may cache it for 30 s more. A faster rollout
  # could stop every pod that a client knows before it has heard of a new one.
  minReadySeconds: 60
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: rakip }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      # Above the drain's delay and timeout together.
      terminationGracePeriodSeconds: 50
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: rakip }
      containers:
        - name: rakip
          image: rakip:0.2.0
          args:
            - serve
            # With no CPU limit the default would be one for each of the node's cores.
            - --workers=2
            # Time for the endpoint's removal to reach clients.
            - --drain-delay=10s
            - --drain-timeout=35s
            # Clients look the name up again when a connection ends, and so find new replicas.
            - --connection-age=1m
            - --log-format=json
            - --metrics-listen=0.0.0.0:9464
            # For TLS, mount a secret at /tls whose certificate has the name `rakip`, change the probes, and add:
            # - --tls-cert=/tls/tls.crt
            # - --tls-key=/tls/tls.key
          env:
            - name: RAKIP_TOKEN
              valueFrom:
                secretKeyRef: { name: rakip, key: token }
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9464 }
          # The kubelet's gRPC probes do not speak TLS. With TLS, put this in place of `grpc:` in both probes:
          #   exec: { command: [rakip, health, --tls-ca=/tls/ca.crt, --tls-domain=rakip] }
          readinessProbe:
            grpc: { port: 50051 }
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            grpc: { port: 50051 }
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: { cpu: "2", memory: 512Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
