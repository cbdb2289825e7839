# Gates a driver's merge requests: four shards, then one report.
# It assumes an image with texcoord-cts installed, and an earlier job that leaves the driver in driver/,
# with the same rules as these.
texcoord:
  stage: test
  # Without rules, a job is left out of merge request pipelines.
  rules:
    - if: &wanted $CI_PIPELINE_SOURCE == "merge_request_event" || $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  parallel: 4
  script:
    - >
      texcoord-cts run --library driver/libEGL.so.1 --require-hardware
      --baseline ci/texcoord-failures.csv --label "$CI_COMMIT_SHORT_SHA"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards]

texcoord-report:
  stage: test
  needs: [texcoord]
  rules:
    - if: *wanted
      when: always
  script:
    - texcoord-cts merge shards/* --out results
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit.xml
