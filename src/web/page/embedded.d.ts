/** The code of sound/worklet.ts, which the builder puts in. */
declare const SOUND_WORKLET: string;

declare module "*.mon" {
  const script: string;
  export default script;
}
