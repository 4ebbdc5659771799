#!/usr/bin/env bash
# The scan step of action.yml. Inputs arrive as variables, so that none is ever read as code.
set -euo pipefail

targets=()
while IFS= read -r line; do
  [[ -z $line ]] || targets+=("$line")
done <<<"$INPUT_TARGETS"

flags=(--format github --fail-on "$INPUT_FAIL_ON")
read -r -d '' -a extra <<<"$INPUT_ARGS" || true
flags+=(${extra[@]+"${extra[@]}"})

reports=$(mktemp -d "$RUNNER_TEMP/plugfence.XXXXXX")
sarif=$reports/plugfence.sarif
flags+=(--output "sarif=$sarif" --output "markdown=$reports/summary.md")

status=0
"${INPUT_BINARY:-$GITHUB_ACTION_PATH/packaging/from-source.sh}" scan "${flags[@]}" \
  -- ${targets[@]+"${targets[@]}"} || status=$?

# A scan that broke off leaves empty reports. Uploading one would close every open alert.
[[ ! -s $reports/summary.md ]] || cat "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
[[ ! -s $sarif ]] || echo "sarif-file=$sarif" >>"$GITHUB_OUTPUT"
echo "exit-code=$status" >>"$GITHUB_OUTPUT"
exit "$status"
