import { type Controller, follow, type KubeObject, log, reportStatus, routed } from 'fleetwright'

interface Alarms extends KubeObject {
  /** What is wrong, by machine name. A monitoring system keeps it up to date. */
  readonly data?: Record<string, string>
}

export const machines: Controller = {
  name: 'machines',
  watches: [{ apiVersion: 'example.com/v1', kind: 'Machine', clusters: 'routed' }],
  *reconcile(target) {
    const { object: machine, cluster, duplicates } = yield* routed.get(target)
    if (!machine) return
    for (const { clusters } of duplicates)
      yield* log('warn', `${target.name} is in ${clusters.join(' and ')}`)

    const alarms = { apiVersion: 'v1', kind: 'ConfigMap', namespace: target.namespace, name: 'alarms' }
    yield* follow(alarms)
    // After a restart a cache can be older than the status, and would show a recovery that never was.
    const { object } = yield* routed.get<Alarms>(alarms, { live: true })
    const alarm = new Map(Object.entries(object?.data ?? {})).get(target.name)

    const health =
      alarm === undefined
        ? ({ type: 'Healthy', status: 'True', reason: 'NoAlarm' } as const)
        : ({ type: 'Healthy', status: 'False', reason: 'AlarmRaised', message: alarm } as const)
    yield* reportStatus(machine, { phase: 'Running', conditions: [health] }, { cluster })
  },
}

export const controllers = [machines]
