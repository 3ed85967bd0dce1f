/** Plain records of what name servers, brokers and clients said. Times are milliseconds of a monotonic clock. */
package io.rocketmqlag.cluster;
