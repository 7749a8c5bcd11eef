apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rakip
  labels: { app.kubernetes.io/name: rakip }
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: rakip }
