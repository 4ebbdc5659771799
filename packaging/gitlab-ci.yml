# A GitLab job that gates plugins. Copy or include it, and set PLUGFENCE_IMAGE to an image that you
# built from the Containerfile with BASE_TAG=debug-nonroot: a job needs a shell.
plugfence:
  stage: test
  image:
    name: $PLUGFENCE_IMAGE
    entrypoint: [""]
  variables:
    # Targets and flags of `plugfence scan`, separated by spaces.
    PLUGFENCE_ARGS: "."
  script:
    - plugfence scan $PLUGFENCE_ARGS --format text --output gitlab=gl-sast-report.json
  artifacts:
    when: always
    paths: [gl-sast-report.json]
    reports:
      sast: gl-sast-report.json
