package parallel

import "testing"

func TestAPanicInAnyCallReachesTheCaller(t *testing.T) {
	for crashing := range 64 {
		func() {
			defer func() {
				if cause := recover(); cause != crashing {
					t.Errorf("call %d gave %v", crashing, cause)
				}
			}()
			Each(64, func(i int) {
				if i == crashing {
					panic(i)
				}
			})
		}()
	}
}
