/** With these types, an action's arguments and options are inferred from the flags that its command declares. */
declare module 'commander' {
  export * from '@commander-js/extra-typings';
}
