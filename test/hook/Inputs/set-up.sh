#!/bin/bash
# Makes ./hooks a repository of this source, and ./user one that uses its hook.
set -euo pipefail
bash "$(dirname "$0")/../../packages/Inputs/copy-source.sh" "$PWD/hooks"
git -C hooks init -q
git -C hooks add .
git -C hooks commit -qm Source

git init -q user
cat >user/.pre-commit-config.yaml <<END
repos:
  - repo: file://$PWD/hooks
    rev: $(git -C hooks rev-parse HEAD)
    hooks:
      - id: accthreadlint
END
cd user
git add .pre-commit-config.yaml
pre-commit install
