import { Namespace } from '../../core/kinds/index.js'
import { kindKey, refOf } from '../../core/objects/object.js'
import { get, list, remove, update } from '../../core/programs/client.js'
import { type Controller, EVERY_KIND } from '../../core/programs/controller.js'
import { all, follow, now, requeue } from '../../core/programs/program.js'

const FINALIZER = 'kubernetes'
/** The real controller waits this long too, for creates that were under way. */
const GRACE_MS = 5_000

/** Empties a namespace that is being deleted, and then lets it go. */
export const namespaceController: Controller = {
  name: 'namespace-controller',
  watches: [
    {
      // As for the garbage collector, a kind is then watched only once there is something to collect.
      ...EVERY_KIND,
      targets: (each) =>
        each.metadata.deletionTimestamp && kindKey(each) === kindKey(Namespace) ? [refOf(each)] : [],
    },
  ],
  *reconcile(target) {
    const namespace = yield* get({ ...target, ...Namespace })
    const finalizers = namespace?.spec?.finalizers ?? []
    if (!namespace?.metadata.deletionTimestamp || !finalizers.includes(FINALIZER)) return
    const waitMs = Date.parse(namespace.metadata.deletionTimestamp) + GRACE_MS - (yield* now())
    if (waitMs > 0) return yield* requeue(waitMs)

    const contents = yield* list(EVERY_KIND, { namespace: target.name, live: true })
    if (contents.length === 0) {
      const spec = { finalizers: finalizers.filter((each) => each !== FINALIZER) }
      return void (yield* update({ ...namespace, spec }, { subresource: 'finalize' }))
    }
    yield* follow(...contents.map(refOf))
    const undeleted = contents.filter(({ metadata }) => !metadata.deletionTimestamp)
    yield* all(undeleted.map((object) => remove(object)))
    // What went between the list and the follow would wake nobody.
    yield* requeue(undeleted.length > 0 ? 0 : GRACE_MS)
  },
}
