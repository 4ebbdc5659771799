# Sweeps a registry in 16 shards, 8 at a time. See docs/scale.md.
#
# It needs Kubernetes 1.29 or later, an image built from the Containerfile with
# BASE_TAG=debug-nonroot (the command needs a shell), and two claims that many nodes can mount:
#   plugfence-registry  the plugins, and targets.txt with one relative path a line
#   plugfence-results   where each shard writes shard-I.jsonl
apiVersion: batch/v1
kind: Job
metadata:
  name: plugfence-sweep
spec:
  completionMode: Indexed
  completions: 16 # Keep SHARDS the same.
  parallelism: 8
  backoffLimitPerIndex: 3
  # Two pods must never add to one file.
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      # Wrong usage does not mend itself.
      - action: FailJob
        onExitCodes: { containerName: scan, operator: In, values: [64] }
      # An evicted shard goes on where it stopped, and is not charged for it.
      - action: Ignore
        onPodConditions: [{ type: DisruptionTarget }]
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: scan
          image: registry.example/plugfence:0.1.0-debug
          workingDir: /registry
          env:
            - { name: SHARDS, value: "16" }
            - { name: RESULTS, value: /results }
          command: [sh, -c]
          args:
            - |
                shard=`expr "$JOB_COMPLETION_INDEX" + 1`
                # A shard has done its job when it has written every line, whatever the grades are.
                exec plugfence scan --targets-from targets.txt --local-only --jobs 2 \
                  --shard "$shard/$SHARDS" --output "$RESULTS/shard-$shard.jsonl" --resume --exit-zero
          resources:
            requests: { cpu: "2", memory: 1Gi }
            # Room for both jobs to reach --memory, which is 2 GB.
            limits: { memory: 5Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: registry, mountPath: /registry, readOnly: true }
            - { name: results, mountPath: /results }
      volumes:
        - name: registry
          persistentVolumeClaim: { claimName: plugfence-registry, readOnly: true }
        - name: results
          persistentVolumeClaim: { claimName: plugfence-results }
