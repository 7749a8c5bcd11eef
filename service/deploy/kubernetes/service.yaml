apiVersion: v1
kind: Service
metadata:
  name: rakip
  labels: { app.kubernetes.io/name: rakip }
spec:
  # Headless, for clients that balance with round_robin. A cluster IP would pin all of a client's calls to one pod.
  clusterIP: None
  selector: { app.kubernetes.io/name: rakip }
  ports:
    - { name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c }
