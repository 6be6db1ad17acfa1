import type { KindRules } from '../../contract/kind-rules.js'

interface Shares {
  nominalConcurrencyShares?: number
  lendablePercent?: number
}
interface PriorityLevelSpec {
  exempt?: Shares
  limited?: Shares & {
    limitResponse: { queuing?: { queues: number; handSize: number; queueLengthLimit: number } }
  }
}

export const flowSchemaRules: KindRules = {
  defaults(draft) {
    const spec = draft.spec as { matchingPrecedence: number }
    spec.matchingPrecedence ||= 1000
  },
}

function defaultShares(shares: Shares | undefined, nominal: number): void {
  if (!shares) return
  shares.nominalConcurrencyShares ??= nominal
  shares.lendablePercent ??= 0
}

export const priorityLevelRules: KindRules = {
  defaults(draft) {
    const { exempt, limited } = draft.spec as PriorityLevelSpec
    defaultShares(exempt, 0)
    defaultShares(limited, 30)
    const queuing = limited?.limitResponse.queuing
    if (!queuing) return
    queuing.queues ||= 64
    queuing.handSize ||= 8
    queuing.queueLengthLimit ||= 50
  },
}
