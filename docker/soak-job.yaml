# Four shards of a soak. Each pod runs a whole stack of its own, so it needs no Docker and no other pod.
# Afterwards, with the volume mounted: chargeonce report /runs/JOB_UID/*
apiVersion: batch/v1
kind: Job
metadata:
  name: chargeonce-soak
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A violation is a result, not something to try again, and must not stop the other shards.
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 21600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      shareProcessNamespace: true # So that something reaps the children of killed services.
      terminationGracePeriodSeconds: 120
      securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001}
      containers:
        - name: soak
          image: chargeonce # From harness.Dockerfile, with your system's jars and file copied to /systems.
          command: [sh, -c]
          args:
            - >-
              exec java -XX:+UseSerialGC -Xmx512m -jar /opt/chargeonce/chargeonce.jar soak --for 5h --system "$SYSTEM_FILE"
              --shard "$((JOB_COMPLETION_INDEX + 1))/4" --out "/runs/$JOB_UID/$JOB_COMPLETION_INDEX"
          env:
            - {name: SYSTEM_FILE, value: /systems/chargeonce.yaml}
            - name: JOB_UID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/controller-uid']
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 6Gi}
          volumeMounts:
            - {name: runs, mountPath: /runs}
      volumes:
        - name: runs
          persistentVolumeClaim: {claimName: chargeonce-runs} # ReadWriteMany
