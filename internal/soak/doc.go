// Package soak holds the tests of Throng as a guest in another program: long runs, several renderers
// at once, a failing driver and misuse. Nothing imports it.
package soak
