// Carries the calls of guest/protocol.ts into and out of QuickJS, whose values the worker holds only as handles.
// Both tables take their types from that file, so a call that changes there does not compile until it changes here.
import guestSource from "guest-source";
import type { QuickJSContext, QuickJSHandle } from "quickjs-emscripten-core";
import { type Guest, type Host, type Install, TURNS, type Turn } from "./guest/protocol";

/** A handle in the place of each parameter. */
type Handles<Params extends unknown[]> = { [I in keyof Params]: QuickJSHandle };

/** What a call into the guest returned, or what it threw. */
export type Outcome<T> = { value: T; error?: undefined } | { error: QuickJSHandle };

export type GuestCalls = {
  [Name in keyof Guest]: (...given: Handles<Parameters<Guest[Name]>>) => Outcome<ReturnType<Guest[Name]>>;
};

type HostCalls = { [Name in keyof Host]: (...given: Handles<Parameters<Host[Name]>>) => ReturnType<Host[Name]> };

/** Stands around each call to the host. It may leave `call` out, and returns false if the guest must stop. */
export type Guard = (name: keyof Host, call: () => void) => boolean;

function hostCalls(vm: QuickJSContext, host: Host): HostCalls {
  const number = (handle: QuickJSHandle) => vm.getNumber(handle);
  const boolean = (handle: QuickJSHandle) => vm.getNumber(handle) > 0;
  const text = (handle: QuickJSHandle) => vm.getString(handle);
  return {
    wait: (wantsFrame, timer) => host.wait(boolean(wantsFrame), number(timer)),
    now: () => host.now(),
    performanceNow: () => host.performanceNow(),
    frameTimestamp: () => host.frameTimestamp(),
    step: () => host.step(),
    update: (line, seconds) => host.update(number(line), number(seconds)),
    render: (line, alpha) => host.render(number(line), alpha && number(alpha)),
    traceLine: (line) => host.traceLine(number(line)),
    traceNumbers: (...values) => host.traceNumbers(...values.map(number)),
    heartbeat: (line, isFirstVisit) => host.heartbeat(number(line), boolean(isFirstVisit)),
    begin: () => host.begin(),
    noteDate: () => host.noteDate(),
    noteAwaitedPress: (type) => host.noteAwaitedPress(text(type)),
    noteRejection: () => host.noteRejection(),
    log: (given) => host.log(text(given)),
    refuseStep: (given) => host.refuseStep(text(given)),
    refuseAlpha: (given) => host.refuseAlpha(text(given)),
  };
}

/** The host as an object of the guest's. */
function hostObject(vm: QuickJSContext, host: Host, guard: Guard): QuickJSHandle {
  type Answer = ReturnType<Host[keyof Host]>;
  const calls: Record<keyof Host, (...given: QuickJSHandle[]) => Answer> = hostCalls(vm, host);
  const object = vm.newObject();
  let key: keyof Host;
  for (key in calls) {
    const name = key;
    const exposed = vm.newFunction(name, (...given) => {
      let answer: Answer | undefined;
      const mayGoOn = guard(name, () => {
        answer = calls[name](...given);
      });
      // QuickJS gives an error its stack as it is thrown.
      if (!mayGoOn) return { error: vm.newError() };
      if (typeof answer === "string") return vm.newString(answer);
      return typeof answer === "number" ? vm.newNumber(answer) : undefined;
    });
    vm.setProp(object, name, exposed);
  }
  return object;
}

function guestCalls(vm: QuickJSContext, guest: QuickJSHandle): GuestCalls {
  const method = <T>(name: keyof Guest, read: (result: QuickJSHandle) => T) => {
    const handle = vm.getProp(guest, name);
    return (...given: QuickJSHandle[]): Outcome<T> => {
      const result = vm.callFunction(handle, vm.undefined, ...given);
      return result.error ? { error: result.error } : { value: result.value.consume(read) };
    };
  };
  const nothing = () => {};
  const text = (handle: QuickJSHandle) => vm.getString(handle);
  const turn = (handle: QuickJSHandle): Turn => {
    const given = text(handle);
    const known = TURNS.find((each) => each === given);
    if (!known) throw new TypeError(`"${given}" is not the outcome of a turn`);
    return known;
  };
  return {
    next: method("next", turn),
    settle: method("settle", nothing),
    watchRejection: method("watchRejection", nothing),
    line: method("line", (handle) => vm.getNumber(handle)),
    describe: method("describe", text),
    stackOf: method("stackOf", text),
  };
}

/** Runs the guest's `install` inside `vm`. */
export function installGuest(vm: QuickJSContext, guard: Guard, ...[host, setup]: Parameters<Install>): GuestCalls {
  const script = `(()=>{${guestSource};return guest.install})()`;
  const install = vm.unwrapResult(vm.evalCode(script, "guest", { strict: true }));
  const given: Handles<Parameters<Install>> = [
    hostObject(vm, host, guard),
    vm.unwrapResult(vm.evalCode(`(${JSON.stringify(setup)})`)),
  ];
  return guestCalls(vm, vm.unwrapResult(vm.callFunction(install, vm.undefined, ...given)));
}
