/** What GraphiQL opens with. The ids are those of the demo. */
export const EXAMPLE_QUERIES = `# Press the play button and pick a query.
# The ids are those of the demo:
#   turnledger serve --demo
#
# If the server asks for a token, put it in
# place of TOKEN under Headers below, then
# re-fetch the schema. From then on, TOKEN
# stands for it in this browser tab.

# The range that the records support.
# "certainty" says how to show it.
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  unboundedParts
  reasons
}

query RecentSessions {
  sessions(first: 10) {
    nodes {
      id
      endedAt
      totals {
        turns
        failedTurns
        cost { ...Cost }
      }
      coverage { modelCalls }
    }
  }
}

query WhatHappened {
  session(id: "fix-login-bug") {
    turns {
      nodes {
        turnId
        status
        steps {
          nodes {
            kind
            status
            durationMs
            ... on LogicalCall {
              modelId
              cost { ...Cost }
              attempts { ordinal status httpStatus }
            }
            ... on ToolStep {
              toolName
              recovered { disposition }
            }
            ... on PermissionStep {
              requestedTool
              decision
            }
            ... on ErrorStep { message }
          }
        }
      }
    }
  }
}

query WhatFailedFirst {
  turns(filter: { status: [FAILED] }) {
    nodes {
      session { id }
      failure {
        code
        causeName
        message
        step { startedAt endedAt }
      }
    }
  }
  failureCauses {
    code
    causeName
    turnCount
    cost { ...Cost }
  }
}

query WhatDidTheTaskCost {
  taskTransaction(taskId: "bug_9281") {
    meter
    cost { ...Cost }
    sessions { nodes { id } }
    otherMeter {
      meter
      cost { ...Cost }
    }
  }
}

query CostByModel {
  usageReport(meter: ATTEMPTS, groupBy: [{ dimension: MODEL }]) {
    total { requests cost { ...Cost } }
    groups {
      nodes {
        keys
        usage { requests cost { ...Cost } }
      }
    }
  }
}

# Answers now, and again with each new record
# of the session, until you press stop.
subscription FollowSession {
  sessionChanged(id: "fix-login-bug") {
    totals { turns cost { ...Cost } }
    turns(last: 1) { nodes { turnId status } }
  }
}
`;
