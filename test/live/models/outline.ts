const kindsIn = (apiVersion: string, ...kinds: string[]) => kinds.map((kind) => ({ apiVersion, kind }))

export const KINDS = [
  ...kindsIn('v1', 'Pod', 'PersistentVolumeClaim', 'PersistentVolume', 'Event'),
  ...kindsIn('apps/v1', 'DaemonSet', 'ControllerRevision', 'StatefulSet', 'ReplicaSet', 'Deployment'),
  ...kindsIn('batch/v1', 'Job', 'CronJob'),
]

export const imageOf = (object) => ((object.data ?? object).spec.template ?? object).spec.containers[0].image

const UNCOMPARED = ['uid', 'resourceVersion', 'managedFields']
const isMoment = (key: string) => /Time(stamp)?$/.test(key) && key !== 'lastScheduleTime'

const comparable = (key: string, value) => {
  if (UNCOMPARED.includes(key)) return undefined
  if (isMoment(key) && value) return '<time>'
  if (key === 'conditions') return value.toSorted((a, b) => a.type.localeCompare(b.type))
  return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value
}

/** What is the controllers' doing. A pod's status is the work of the stand-in for its kubelet. */
function factsOf({ kind, metadata, spec, status, revision, message }) {
  if (kind === 'Event') return { message }
  if (kind === 'Pod') return { metadata, spec, phase: status.phase }
  if (kind === 'ControllerRevision') return { metadata, revision }
  if (kind.startsWith('PersistentVolume')) return { metadata, spec, status }
  return { metadata: { ...metadata, annotations: kind === 'Job' ? metadata.annotations : undefined }, status }
}

/** One story's objects, less times, uids and generated names. A template's hash becomes its image. */
export function outline(objects, story: string): string[] {
  const ours = objects.filter(
    ({ kind, reason, metadata: { namespace, name } }) =>
      (kind === 'PersistentVolume' ? name.startsWith(`${story}-`) : namespace === story) &&
      (kind !== 'Event' || reason === 'FailedCreate'),
  )
  const hashed = ours.filter(({ kind }) => kind === 'ControllerRevision' || kind === 'ReplicaSet')
  const lineOf = (object) =>
    hashed
      .reduce(
        (text, each) => text.replaceAll(each.metadata.name.split('-').at(-1), imageOf(each)),
        `${object.kind} ${JSON.stringify(factsOf(object), comparable)}`,
      )
      .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<uid>')
      .replace(/-any-\d/g, '-any')
      .replace(/-[b-df-hj-np-tv-z24-9]{5}\b/g, '-<random>')
  const events = new Set<string>(ours.filter(({ kind }) => kind === 'Event').map(lineOf))
  // A real controller manager merges Events once there are many alike.
  const distinct = [...events].filter((line) => !line.includes('combined from similar events'))
  return [...ours.filter(({ kind }) => kind !== 'Event').map(lineOf), ...distinct].sort()
}
