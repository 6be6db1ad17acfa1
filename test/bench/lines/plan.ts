import type { PlanInput } from '../../../core/scheduling/plan/input.js'
import { otherBuild, speedUp } from '../comparison.js'
import type { Figure, Line } from '../line.js'
import { builtCore } from '../package-under-test.js'
import { bestOf, processorMs, rounded } from '../stopwatch.js'

/** Uneven weights, limits and running replicas, with ten replicas a cluster to divide. */
function inputFor(count: number, method: PlanInput['method']): PlanInput {
  const clusters = Array.from({ length: count }, (_, index) => `member-${(index * 7919) % count}`)
  const byCluster = <A>(step: number, valueOf: (index: number) => A) =>
    Object.fromEntries(clusters.flatMap((name, index) => (index % step ? [] : [[name, valueOf(index)]])))
  return {
    key: 'shop/web',
    method,
    replicas: count * 10,
    clusters,
    preferences: byCluster(1, (index) => ({
      weight: 1 + (index % 17),
      minReplicas: index % 3,
      maxReplicas: 8 + (index % 29),
    })),
    current: byCluster(2, (index) => index % 11),
    capacity: byCluster(5, (index) => index % 23),
  }
}

const line: Line = async () => {
  const { planReplicas } = await builtCore()
  const other = await otherBuild()
  const theirPlan = (await other.core()).planReplicas
  const figures: Figure[] = []
  for (const method of ['Webster', 'Federation'] as const) {
    // Each trial covers 10,000 clusters, so that none can slip between two garbage collections.
    const trial = (count: number, plan = planReplicas) => {
      const inputs = Array.from({ length: 10_000 / count }, () => inputFor(count, method))
      return async () => (await processorMs(() => inputs.forEach((input) => plan(input)))) / inputs.length
    }
    const { large, small, theirs } = await bestOf(15, {
      large: trial(10_000),
      small: trial(1000),
      theirs: trial(1000, theirPlan),
    })
    figures.push(speedUp(`\`planReplicas\`, ${method}, 1,000 clusters`, other, { ours: small, theirs }, 3))
    figures.push({
      work: `\`planReplicas\`, ${method}, 10,000 clusters`,
      measured: `${rounded(large)} ms`,
      baseline: `1,000 clusters: ${rounded(small)} ms`,
      result: `${rounded(large / small)} times the time`,
      target: 'at most 15',
      met: large <= 15 * small,
    })
  }
  return figures
}

export default line
