# hush
apiVersion: v1
kind: Node
metadata:
  name: ash
  labels: {kubernetes.io/hostname: ash, console: "https://hush.example"}
  annotations: {note: hush}
  managedFields: [{manager: hush}]
spec: {providerID: "aws:///hush", podCIDR: hush, taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
status:
  addresses: [{type: InternalDNS, address: hush}]
  images: [{names: [hush]}]
  nodeInfo: {machineID: hush}
  conditions:
    - {type: DiskPressure, status: "False", reason: hush, message: hush}
    - {type: Ready, status: "False", message: "the runtime is down: dial hush.example:443 (/run/hush)"}
---
apiVersion: v1
kind: Node
metadata: {name: elm, labels: {kubernetes.io/hostname: elm}}
status: {conditions: [{type: Ready, status: "True", message: hush}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: restricted}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"password": "hush"}'}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {checksum: hush}}
    spec:
      securityContext: {runAsNonRoot: true, seccompProfile: {type: Localhost, localhostProfile: hush}}
      hostAliases: [{ip: hush, hostnames: [hush]}]
      containers:
        - name: main
          image: hush
          command: [hush]
          args: [--token=hush]
          env: [{name: hush, value: hush}, {name: hush, valueFrom: {secretKeyRef: {name: keys, key: hush}}}]
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumes: [{name: share, nfs: {server: hush, path: /hush}}]
---
apiVersion: v1
kind: Pod
metadata: {name: proxy}
spec:
  nodeName: elm
  containers: [{name: main, ports: [{containerPort: 80, hostPort: 80, hostIP: hush-1}]}]
  volumes:
    - {name: logs, hostPath: {path: /hush}}
    - {name: disk, awsElasticBlockStore: {volumeID: hush}}
status: {phase: Running, podIP: hush, hostIP: hush, conditions: [{type: Ready, status: "False", message: hush}]}
---
apiVersion: v1
kind: Pod
metadata: {name: same-address}
spec: {containers: [{name: main, ports: [{containerPort: 80, hostPort: 80, hostIP: hush-1}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-address}
spec: {containers: [{name: main, ports: [{containerPort: 80, hostPort: 80, hostIP: hush-2}]}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: one}
spec: {csi: {driver: disk.example, volumeHandle: hush, volumeAttributes: {server: hush}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: two}
spec: {gcePersistentDisk: {pdName: hush}}
---
apiVersion: v1
kind: Secret
metadata: {name: keys, namespace: shop}
data: {hush: hush}
stringData: {name: hush}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data: {hush: hush}
---
apiVersion: example.com/v1
kind: Database
metadata: {name: orders, namespace: shop}
spec: {replicas: 2, template: hush, password: hush}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: spare, annotations: {note: hush}}
spec:
  limits: {cpu: 10}
  template:
    spec:
      nodeClassRef: {name: hush}
      taints: [{key: spare, effect: NoSchedule}]
---
apiVersion: v1
kind: Event
metadata: {name: hush}
involvedObject: {kind: Pod, name: proxy}
reason: Pulled
message: Pulled hush
---
apiVersion: v1
kind: Event
metadata: {name: hush-2}
involvedObject: {kind: Pod, name: proxy, uid: hush}
source: {host: hush}
reason: FailedAttachVolume
message: Multi-Attach error for volume "hush0a1b2c3d4e5f6a7b8" at https://hush.example/x
