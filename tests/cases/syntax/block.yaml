# Every form that the fast reader knows, laid out by indentation.
items:
- kind: Cluster  # a comment
  metadata:
    name: 'it''s'
    labels: &a
      env: "pr\x6fd"
      "quoted key": 東京
    annotations:
      literal: |
        one

          two # no comment
      folded: >-
        one
        two

          three
        four
      kept: |+
        one

      empty:
  status:
    conditions:
      - type: Ready
        message: a long message that kubectl
          folds - onto "more" lines

          than one
        reason: "first \
          second \"third\"
          fourth"
        status: "False"
      -
        type: DNS
        status: Unknown
- kind: Node
  metadata:
    labels:
      <<: *a
      env: dev
  spec:
    taints: []
    matrix:
    - - 1
      - -2
    -
kind: List
tagged:
  plain: !!str 12
  quoted: !!str "it's"
  items:
  - !!str true
  - !!str 'a''b'
  folded: !!str one
    two
