import { createPlacementController, type SchedulingAdapter } from 'fleetwright'

/** Keeps each CronJob on one member, and moves it only when that member is lost. */
export const oneMember: SchedulingAdapter<{ member: string }> = {
  kinds: [{ apiVersion: 'batch/v1', kind: 'CronJob' }],
  schedule({ clusters, previous }) {
    const usable = clusters.filter(({ state }) => state !== 'lost')
    const chosen = usable.find(({ name }) => name === previous?.member) ?? usable[0]
    if (chosen === undefined) throw new Error('no member can run it')
    return { member: chosen.name }
  },
  shape: (cronJob, { member }, cluster) => (cluster === member ? cronJob : undefined),
}

export const controllers = [createPlacementController({ adapters: [oneMember] })]
