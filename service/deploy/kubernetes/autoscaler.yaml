apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: rakip
  labels: { app.kubernetes.io/name: rakip }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: rakip }
  minReplicas: 3
  maxReplicas: 12
  metrics:
    # Planning is all CPU. At 60%, two replicas can take the load of three.
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
